<?xml version="1.0" encoding="UTF-8"?>
<!-- Compiles the folder in -Dsources with the project's lint. An example's own pom stays as a user would write it. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.inlay</groupId>
    <artifactId>inlay</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>lint</artifactId>

  <dependencies>
    <dependency>
      <groupId>dev.inlay</groupId>
      <artifactId>targets</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>${sources}</sourceDirectory>
    <directory>${sources}/../../../target/lint</directory>
  </build>
</project>
