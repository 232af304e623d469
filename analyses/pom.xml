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
    <dependency>
      <groupId>org.hipparchus</groupId>
      <artifactId>hipparchus-optim</artifactId>
      <version>4.0.3</version>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Mutation tests of what is trusted: the kernel, and the replay of witnesses. -->
    <profile>
      <id>mutants</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <configuration>
              <targetClasses>
                <param>gdlanalyze.analyses.kernel.*</param>
                <param>gdlanalyze.analyses.check.obligation.WitnessValidator*</param>
                <param>gdlanalyze.analyses.check.obligation.Declarations</param>
                <param>gdlanalyze.analyses.model.machine.IllegalPlay</param>
              </targetClasses>
              <targetTests>
                <param>gdlanalyze.analyses.kernel.*Test</param>
                <param>gdlanalyze.analyses.check.obligation.*Test</param>
                <param>gdlanalyze.analyses.check.abstraction.AbstractionCheckTest</param>
              </targetTests>
              <jvmArgs>
                <arg>-Xmx1g</arg>
                <arg>-Xss16m</arg>
              </jvmArgs>
              <outputFormats>HTML,CSV</outputFormats>
              <!-- A test that is merely slow on a busy machine must not count as a kill. -->
              <timeoutFactor>2.5</timeoutFactor>
            </configuration>
            <executions>
              <execution>
                <phase>test-compile</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
