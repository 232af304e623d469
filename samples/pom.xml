<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>gdl-analyze</groupId>
    <artifactId>gdl-analyze-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>gdl-analyze-samples</artifactId>
  <description>Sample games and programs, and a generator of random ones, packed for the tests of the other modules.</description>

  <build>
    <!-- Outside this folder, so that analysing the folder does not find each game twice. -->
    <directory>../target/samples</directory>
    <resources>
      <resource>
        <directory>.</directory>
        <targetPath>samples</targetPath>
        <includes>
          <include>*.kif</include>
          <include>*.hrf</include>
          <include>*.spec</include>
          <include>*.dl</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>
