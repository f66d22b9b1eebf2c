# Paths are relative to this file.
lexicon: ../lexicons/cuisine.txt
language: fr
engine: starter
cache: ../cache
out: ../out
