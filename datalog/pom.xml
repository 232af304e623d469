<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>gdl-analyze</groupId>
    <artifactId>gdl-analyze-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>gdl-analyze-datalog</artifactId>
  <description>Datalog engines, the GDL reader and the grounder.</description>

  <dependencies>
    <dependency>
      <groupId>com.carrotsearch</groupId>
      <artifactId>hppc</artifactId>
      <version>0.10.0</version>
    </dependency>
    <dependency>
      <groupId>org.jsoup</groupId>
      <artifactId>jsoup</artifactId>
      <version>1.24.1</version>
    </dependency>
    <dependency>
      <groupId>gdl-analyze</groupId>
      <artifactId>gdl-analyze-samples</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
