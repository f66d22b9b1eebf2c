# Paths are relative to this file.
lexicon: ../lexicons/astronomy.txt
language: en
engine: starter
cache: ../cache
out: ../out
