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

  <artifactId>kernelflux-conformance</artifactId>
  <description>One suite that every device passes, also packaged to run without Maven.</description>

  <properties>
    <!-- The last two are for BlockHound. -->
    <test.jvm.flags>--add-modules jdk.incubator.vector -XX:+AllowRedefinitionToAddDeleteMethods -XX:+EnableDynamicAgentLoading</test.jvm.flags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.kernelflux</groupId>
      <artifactId>kernelflux-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.kernelflux</groupId>
      <artifactId>kernelflux-cuda</artifactId>
    </dependency>
    <dependency>
      <groupId>io.kernelflux</groupId>
      <artifactId>kernelflux-opencl</artifactId>
    </dependency>
    <dependency>
      <groupId>io.kernelflux</groupId>
      <artifactId>kernelflux-stabilizer</artifactId>
    </dependency>
    <dependency>
      <groupId>io.kernelflux</groupId>
      <artifactId>kernelflux-tensor</artifactId>
    </dependency>
    <dependency>
      <groupId>io.kernelflux</groupId>
      <artifactId>kernelflux-dec</artifactId>
    </dependency>
    <dependency>
      <groupId>io.kernelflux</groupId>
      <artifactId>kernelflux-reference</artifactId>
    </dependency>
    <dependency>
      <groupId>io.kernelflux</groupId>
      <artifactId>kernelflux-testkit</artifactId>
    </dependency>
    <!-- The suite is main code, so that it can be packaged. -->
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>io.projectreactor</groupId>
      <artifactId>reactor-test</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>io.projectreactor.tools</groupId>
      <artifactId>blockhound</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>io.kernelflux</groupId>
      <artifactId>kernelflux-examples</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- This module is the last, and its devices take minutes to compile and run. -->
          <forkCount>2</forkCount>
        </configuration>
        <executions>
          <execution>
            <id>suite</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <testClassesDirectory>${project.build.outputDirectory}</testClassesDirectory>
              <includes>
                <include>**/*Conformance.java</include>
              </includes>
            </configuration>
          </execution>
          <!-- With one thread, a barrier that waited for a second group would never open. -->
          <execution>
            <id>one-opencl-thread</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <testClassesDirectory>${project.build.outputDirectory}</testClassesDirectory>
              <test>OpenClConformance#aLoopFinishesWithAHundredTimesMoreGroupsThanRunAtOnce</test>
              <reportNameSuffix>one-thread</reportNameSuffix>
              <environmentVariables>
                <POCL_MAX_PTHREAD_COUNT>1</POCL_MAX_PTHREAD_COUNT>
              </environmentVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- target/suite gets the suite's jar and all that it needs. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <outputDirectory>${project.build.directory}/suite</outputDirectory>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/suite</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
