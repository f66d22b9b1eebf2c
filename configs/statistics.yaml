# Paths are relative to this file.
lexicon: ../lexicons/statistics.txt
language: en
engine: starter
cache: ../cache
out: ../out
