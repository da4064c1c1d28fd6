-- What was made before the corpus grew a little is kept.

CREATE TABLE _store.recent_revisions (revision BIGINT NOT NULL, last_sentence BIGINT NOT NULL, words BIGINT NOT NULL);
COMMENT ON TABLE _store.recent_revisions IS 'This revision of the corpus, and those since which a little text has been added and none taken out';
INSERT INTO _store.recent_revisions SELECT revision, last_sentence, words FROM _store.corpus;

DELETE FROM _store.classifiers;
ALTER TABLE _store.classifiers ADD COLUMN revision BIGINT;
