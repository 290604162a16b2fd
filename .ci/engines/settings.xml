<?xml version="1.0" encoding="UTF-8"?>
<!-- Some of Hive's libraries name repositories of their own, which nothing here needs. -->
<settings>
  <mirrors>
    <mirror>
      <id>blocked</id>
      <mirrorOf>*,!central</mirrorOf>
      <url>file:///nonexistent</url>
    </mirror>
  </mirrors>
</settings>
