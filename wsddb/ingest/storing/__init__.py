"""Put analysed text into the tables, and keep the counts and the list of files in step."""
