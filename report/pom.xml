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
  <artifactId>slotwise-report</artifactId>
  <description>Renders results as tables, JSON, CSV and HTML.</description>

  <dependencies>
    <dependency>
      <groupId>slotwise</groupId>
      <artifactId>slotwise-experiment</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>uplot</artifactId>
      <version>1.6.30</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
