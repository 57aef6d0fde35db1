<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>slotwise</groupId>
    <artifactId>slotwise</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>slotwise-eval</artifactId>
  <description>Metrics, paired statistics, schedule checking, the tuning of rules and the optimum.</description>

  <dependencies>
    <dependency>
      <groupId>slotwise</groupId>
      <artifactId>slotwise-agent</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-statistics-distribution</artifactId>
      <version>1.2</version>
    </dependency>
    <dependency>
      <groupId>com.google.ortools</groupId>
      <artifactId>ortools-java</artifactId>
      <version>${ortools.version}</version>
      <!-- It brings every platform's natives, and all of jna-platform for one class of JNA. -->
      <exclusions>
        <exclusion>
          <groupId>com.google.ortools</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>net.java.dev.jna</groupId>
          <artifactId>jna-platform</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.google.ortools</groupId>
      <artifactId>ortools-${ortools.platform}</artifactId>
      <version>${ortools.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
