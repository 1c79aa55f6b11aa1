<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.vaterite</groupId>
    <artifactId>vaterite-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>vaterite-spark</artifactId>
  <description>Runs plans as Spark jobs</description>

  <dependencies>
    <dependency>
      <groupId>dev.vaterite</groupId>
      <artifactId>vaterite-sql</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <!-- The jar goes beside vaterite.jar, where our libraries are relocated, so this module may use none of them. -->
    <finalName>vaterite-spark</finalName>
  </build>
</project>
