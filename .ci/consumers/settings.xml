<?xml version="1.0" encoding="UTF-8"?>
<!-- Ahead of Maven Central: the release under test, and what this machine has downloaded before. -->
<settings xmlns="http://maven.apache.org/SETTINGS/1.0.0">
  <profiles>
    <profile>
      <id>folders</id>
      <activation>
        <activeByDefault>true</activeByDefault>
      </activation>
      <repositories>
        <repository>
          <id>release</id>
          <url>${env.RELEASE_REPOSITORY}</url>
        </repository>
        <repository>
          <id>downloaded</id>
          <url>${env.DOWNLOADED_REPOSITORY}</url>
          <releases>
            <checksumPolicy>ignore</checksumPolicy>
          </releases>
          <snapshots>
            <enabled>false</enabled>
          </snapshots>
        </repository>
      </repositories>
      <pluginRepositories>
        <pluginRepository>
          <id>downloaded</id>
          <url>${env.DOWNLOADED_REPOSITORY}</url>
          <releases>
            <checksumPolicy>ignore</checksumPolicy>
          </releases>
        </pluginRepository>
      </pluginRepositories>
    </profile>
  </profiles>
</settings>
