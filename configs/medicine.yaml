# Paths are relative to this file.
lexicon: ../lexicons/medicine.txt
language: en
engine: starter
cache: ../cache
out: ../out
