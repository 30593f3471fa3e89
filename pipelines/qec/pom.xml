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

  <artifactId>kernelflux-qec</artifactId>
  <description>Quantum error correction, from a noisy circuit to a logical error rate.</description>

  <properties>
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
      <artifactId>kernelflux-stabilizer</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
      <version>4.1.0</version>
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
  </dependencies>
</project>
