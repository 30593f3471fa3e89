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

  <artifactId>kernelflux-examples</artifactId>
  <description>Programs that use each pipeline, and loops of their own kernels.</description>

  <dependencies>
    <dependency>
      <groupId>io.kernelflux</groupId>
      <artifactId>kernelflux-api</artifactId>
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
      <artifactId>kernelflux-qec</artifactId>
    </dependency>
    <dependency>
      <groupId>io.kernelflux</groupId>
      <artifactId>kernelflux-cuda</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.kernelflux</groupId>
      <artifactId>kernelflux-opencl</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>examples</finalName>
    <plugins>
      <!-- With these two, the jar alone is a whole class path. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <addClasspath>true</addClasspath>
              <classpathPrefix>lib/</classpathPrefix>
            </manifest>
          </archive>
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
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
