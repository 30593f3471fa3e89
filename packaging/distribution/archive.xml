<?xml version="1.0" encoding="UTF-8"?>
<!-- Laid out like a checkout, so that the manual's commands work in both. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>command</id>
  <formats>
    <format>tar.gz</format>
    <format>zip</format>
  </formats>

  <files>
    <file>
      <source>../../kernelflux</source>
      <fileMode>0755</fileMode>
      <lineEnding>lf</lineEnding>
    </file>
    <file>
      <source>../../kernelflux.cmd</source>
      <lineEnding>crlf</lineEnding>
    </file>
    <file>
      <source>THIRD-PARTY.md</source>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>licenses</directory>
      <outputDirectory>licenses</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>../..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>LICENSE</include>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>docs/**</include>
        <include>examples/**</include>
      </includes>
      <!-- The examples that need Maven stay in the checkout. -->
      <excludes>
        <exclude>examples/pom.xml</exclude>
        <exclude>examples/service/**</exclude>
        <exclude>examples/src/**</exclude>
        <exclude>examples/target/**</exclude>
      </excludes>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>io.kernelflux:kernelflux-cli</include>
      </includes>
      <outputFileNameMapping>kernelflux.jar</outputFileNameMapping>
    </dependencySet>
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes>
        <exclude>io.kernelflux:kernelflux-cli</exclude>
      </excludes>
      <outputDirectory>lib</outputDirectory>
      <outputFileNameMapping>${artifact.artifactId}-${artifact.baseVersion}${dashClassifier?}.jar</outputFileNameMapping>
    </dependencySet>
  </dependencySets>
</assembly>
