"""The version and the tables of the database."""

FORMAT_VERSION = 2  # of the database and of export files
APPLICATION_ID = int.from_bytes(b"Hdlg")

# Unchanged since format 1.
BASE_TABLES = """
CREATE TABLE rulesets (digest TEXT PRIMARY KEY, sources TEXT NOT NULL);
CREATE TABLE chases (chase TEXT PRIMARY KEY, request TEXT NOT NULL UNIQUE);
CREATE TABLE scenes (name TEXT PRIMARY KEY, scene TEXT NOT NULL);
"""

FORMAT_2_TABLES = """
CREATE TABLE steps (
  chase TEXT NOT NULL REFERENCES chases ON DELETE CASCADE,
  revision INTEGER NOT NULL,
  player TEXT NOT NULL, -- who sent the request; '' is the GM
  request TEXT,
  played TEXT NOT NULL,
  digest TEXT NOT NULL,
  trail TEXT NOT NULL, -- JSON
  keyframe INTEGER, -- the revision whose state is the zstd prefix of this one's; NULL in a keyframe
  entry BLOB NOT NULL, -- JSON in a zstd frame
  state BLOB NOT NULL, -- JSON in a zstd frame
  PRIMARY KEY (chase, revision),
  UNIQUE (chase, player, request)
);
CREATE TABLE chase_rulesets (
  chase TEXT NOT NULL REFERENCES chases ON DELETE CASCADE,
  digest TEXT NOT NULL,
  PRIMARY KEY (chase, digest)
) WITHOUT ROWID;
CREATE TABLE metadata (key TEXT PRIMARY KEY, value TEXT NOT NULL);
"""

# Created whenever a database is opened without them. A row of the last three need not have one in `pictures`.
PICTURE_TABLES = """
CREATE TABLE IF NOT EXISTS pictures (image TEXT PRIMARY KEY, media_type TEXT NOT NULL, data BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS pending_pictures (image TEXT PRIMARY KEY, expiry_time REAL NOT NULL);
CREATE TABLE IF NOT EXISTS chase_pictures (
  chase TEXT NOT NULL REFERENCES chases ON DELETE CASCADE,
  image TEXT NOT NULL,
  UNIQUE (chase, image)
);
CREATE TABLE IF NOT EXISTS scene_pictures (
  scene TEXT NOT NULL REFERENCES scenes ON DELETE CASCADE,
  image TEXT NOT NULL,
  UNIQUE (scene, image)
);
"""
