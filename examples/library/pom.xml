<?xml version="1.0" encoding="UTF-8"?>
<!-- A project of your own that uses Slotwise. Run 'mvn install -DskipTests' in a checkout of
     Slotwise once, copy this folder anywhere, and run 'mvn -q compile exec:exec' in it. -->
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>library-example</artifactId>
  <version>1</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>
  </properties>

  <dependencies>
    <!-- It brings the native libraries for the platform that Maven runs on. -->
    <dependency>
      <groupId>slotwise</groupId>
      <artifactId>slotwise-experiment</artifactId>
      <version>0.1.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.0</version>
        <configuration>
          <executable>${java.home}/bin/java</executable>
          <arguments>
            <!-- Without the vector module, Slotwise is slower and gives the same results. -->
            <argument>--add-modules=jdk.incubator.vector</argument>
            <!-- From JDK 24 on, the JVM warns about DL4J without these two. -->
            <argument>--enable-native-access=ALL-UNNAMED</argument>
            <argument>-Dsun.misc.unsafe.memory.access=allow</argument>
            <argument>-classpath</argument>
            <classpath/>
            <argument>example.TrainEvaluateEmbed</argument>
          </arguments>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
