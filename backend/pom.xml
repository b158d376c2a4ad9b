<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.inlay</groupId>
    <artifactId>inlay</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>backend</artifactId>
  <description>The compiler, without any target.</description>

  <dependencies>
    <dependency>
      <groupId>dev.inlay</groupId>
      <artifactId>tablegen-dsl</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- For the Bazel worker alone. -->
    <dependency>
      <groupId>com.google.protobuf</groupId>
      <artifactId>protobuf-javalite</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <!-- One class, which an older JVM never loads. -->
          <execution>
            <id>jit</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <skipMain>${jit.skip}</skipMain>
              <release>22</release>
              <fork>true</fork>
              <executable>${jit.jdk}/bin/javac</executable>
              <proc>none</proc>
              <compileSourceRoots>
                <compileSourceRoot>${project.basedir}/src/main/java22</compileSourceRoot>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
