<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>gdl-analyze</groupId>
    <artifactId>gdl-analyze-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>gdl-analyze-analyses</artifactId>
  <description>Questions about a game: play, search, proofs, types and lint.</description>

  <dependencies>
    <dependency>
      <groupId>gdl-analyze</groupId>
      <artifactId>gdl-analyze-datalog</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>gdl-analyze</groupId>
      <artifactId>gdl-analyze-samples</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.hipparchus</groupId>
      <artifactId>hipparchus-core</artifactId>
      <version>4.0.3</version>
    </dependency>
  </dependencies>
</project>
