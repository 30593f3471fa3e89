<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- The root's parent rather than its child, so that it imposes no other library's version. -->
  <groupId>io.kernelflux</groupId>
  <artifactId>kernelflux-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <description>The versions of kernelflux's modules, to import into dependencyManagement.</description>
  <licenses>
    <license>
      <name>MIT</name>
      <url>https://opensource.org/license/mit</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.kernelflux</groupId>
        <artifactId>kernelflux-all</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.kernelflux</groupId>
        <artifactId>kernelflux-api</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.kernelflux</groupId>
        <artifactId>kernelflux-cli</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.kernelflux</groupId>
        <artifactId>kernelflux-cuda</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.kernelflux</groupId>
        <artifactId>kernelflux-dec</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.kernelflux</groupId>
        <artifactId>kernelflux-files</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.kernelflux</groupId>
        <artifactId>kernelflux-opencl</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.kernelflux</groupId>
        <artifactId>kernelflux-spark</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.kernelflux</groupId>
        <artifactId>kernelflux-stabilizer</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.kernelflux</groupId>
        <artifactId>kernelflux-tensor</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.kernelflux</groupId>
        <artifactId>kernelflux-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
