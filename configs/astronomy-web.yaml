# Weigh the astronomy lexicon on English Wikipedia, with one request for each term.
#
#   lexweight run configs/astronomy-web.yaml --contact you@example.org
#
# Wikipedia allows 200 requests a minute with a contact address, and 10 without.
lexicon: ../lexicons/astronomy.txt
engine: wikipedia
language: en
results: 200
cache: ../cache
