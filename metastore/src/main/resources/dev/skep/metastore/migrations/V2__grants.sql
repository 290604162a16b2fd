CREATE TABLE skep_roles (
  name VARCHAR(128) ${exact} NOT NULL PRIMARY KEY
);

CREATE TABLE skep_members (
  holder_type VARCHAR(8) NOT NULL,
  holder VARCHAR(128) ${exact} NOT NULL,
  role_name VARCHAR(128) ${exact} NOT NULL,
  grantable INTEGER NOT NULL,
  grantor VARCHAR(128) NOT NULL,
  granted_at INTEGER NOT NULL,
  PRIMARY KEY (holder_type, holder, role_name)
);

-- A privilege on a database has an empty table name, and one on the server has both names empty.
CREATE TABLE skep_grants (
  database_name VARCHAR(128) ${exact} NOT NULL,
  table_name VARCHAR(256) ${exact} NOT NULL,
  holder_type VARCHAR(8) NOT NULL,
  holder VARCHAR(128) ${exact} NOT NULL,
  privilege VARCHAR(16) NOT NULL,
  grantable INTEGER NOT NULL,
  grantor VARCHAR(128) NOT NULL,
  granted_at INTEGER NOT NULL,
  PRIMARY KEY (database_name, table_name, holder_type, holder, privilege)
);

INSERT INTO skep_roles (name) VALUES ('admin'), ('public');

UPDATE skep_counters SET latest = 2 WHERE name = 'schema';
