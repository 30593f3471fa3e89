<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.kernelflux</groupId>
    <artifactId>kernelflux-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>kernelflux-cuda</artifactId>
  <description>The CUDA back end: JCuda's driver API, with kernels compiled by NVRTC.</description>

  <properties>
    <jcuda.version>12.6.0</jcuda.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.kernelflux</groupId>
      <artifactId>kernelflux-api</artifactId>
    </dependency>
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
    </dependency>
    <!-- JCuda asks for the natives of the platform that builds, which fails where it has none. -->
    <dependency>
      <groupId>org.jcuda</groupId>
      <artifactId>jcuda</artifactId>
      <version>${jcuda.version}</version>
      <exclusions>
        <exclusion>
          <groupId>org.jcuda</groupId>
          <artifactId>jcuda-natives</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.jcuda</groupId>
      <artifactId>jcuda-natives</artifactId>
      <version>${jcuda.version}</version>
      <classifier>linux-x86_64</classifier>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.jcuda</groupId>
      <artifactId>jcuda-natives</artifactId>
      <version>${jcuda.version}</version>
      <classifier>windows-x86_64</classifier>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
