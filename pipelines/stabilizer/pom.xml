<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.kernelflux</groupId>
    <artifactId>kernelflux-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>kernelflux-stabilizer</artifactId>
  <description>Stabilizer tableaux and their canonical forms.</description>

  <properties>
    <lint.failOnWarning>false</lint.failOnWarning>
    <test.jvm.flags>-Dkernelflux.checks=always</test.jvm.flags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.kernelflux</groupId>
      <artifactId>kernelflux-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.kernelflux</groupId>
      <artifactId>kernelflux-files</artifactId>
    </dependency>
    <dependency>
      <groupId>io.kernelflux</groupId>
      <artifactId>kernelflux-reference</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.kernelflux</groupId>
      <artifactId>kernelflux-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The inner loops are chosen once in a process, so each form of them gets its own.
           The default execution lacks the module, and so takes the plain loops.
           With 64 processors, the tables have more slots than a lookup's 16 bits reach unscaled. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>vectors</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>--add-modules jdk.incubator.vector</argLine>
              <groups>tile-math</groups>
              <reportNameSuffix>vectors</reportNameSuffix>
            </configuration>
          </execution>
          <execution>
            <id>narrow-vectors</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>--add-modules jdk.incubator.vector -XX:MaxVectorSize=16 -XX:ActiveProcessorCount=64</argLine>
              <groups>tile-math</groups>
              <excludes>
                <exclude>StabilizersPropertiesTest</exclude>
              </excludes>
              <reportNameSuffix>narrow-vectors</reportNameSuffix>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
