<?xml version="1.0" encoding="UTF-8"?>
<!--
  Skep needs no settings. These are the ones most often wanted; docs/server.md and docs/metastore.md have the rest.
  To keep your own elsewhere, point HIVE_CONF_DIR at their folder.
-->
<configuration>
  <!-- Accept clients from other hosts. Unless you trust the whole network, set a login too: see docs/security.md.
  <property>
    <name>hive.server2.thrift.bind.host</name>
    <value>0.0.0.0</value>
  </property>
  -->

  <!-- Use a metastore service, Skep's or Hive's, instead of the embedded one.
  <property>
    <name>hive.metastore.uris</name>
    <value>thrift://localhost:9083</value>
  </property>
  -->

  <!-- Keep the catalog in PostgreSQL, MySQL or MariaDB. The database must exist, and be empty at first.
  <property>
    <name>javax.jdo.option.ConnectionURL</name>
    <value>jdbc:postgresql://localhost/skep</value>
  </property>
  <property>
    <name>javax.jdo.option.ConnectionUserName</name>
    <value>skep</value>
  </property>
  <property>
    <name>javax.jdo.option.ConnectionPassword</name>
    <value>${env.METASTORE_PASSWORD}</value>
  </property>
  -->

  <!-- Where new databases go. Set it before the first start, which fixes the default database's place.
  <property>
    <name>hive.metastore.warehouse.dir</name>
    <value>hdfs:///user/hive/warehouse</value>
  </property>
  -->
</configuration>
