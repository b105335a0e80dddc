#!/usr/bin/env bash
# A real validator accepts the schema, and with it every event of the corpus, the cases and the
# fixture, and rejects events that dunelog rejects.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
/usr/bin/python3 -c 'import jsonschema' 2>/dev/null || skip "python3-jsonschema is not installed"

dunelog schema >schema.json
sort -u "$DUNELOG_ROOT"/corpus/*/*.jsonl "$DUNELOG_ROOT"/tests/{cases,fixtures/logs}/*.jsonl |
    grep '^{"type"' >good
echo '{"type":"revival","faction":"guild","free":null,"x_seat":[1],"game":"a","seq":3}' >>good
cat >bad <<'END'
{"turn":1,"phase":"storm"}
{"type":"phaze"}
{"type":"phase","turn":1}
{"type":"phase","turn":null,"phase":"storm"}
{"type":"phase","turn":1001,"phase":"storm"}
{"type":"phase","turn":1.5,"phase":"storm"}
{"type":"phase","turn":1,"phase":"storm","extra":1}
{"type":"occupier","world":"arrakis","faction":"none"}
{"type":"alliance","factions":["guild","guild"]}
{"type":"effect","effect":"la_la_la"}
{"type":"forces","cause":"edit","moves":[{"faction":"guild","from":"junction"}]}
{"type":"position","turn":1,"phase":"storm","forces":[],"occupiers":{"tanks":"none"}}
{"type":"ruling","set":{"revival.limt":"4"}}
{"type":"ruling","set":{"revival.low_limit":"maybe"}}
{"type":"correction","target":1,"text":"x","event":{"type":"rewind","to":0}}
{"type":"correction","target":1,"text":"x","event":{"type":"note"}}
{"type":"ruleset","answers":{}}
END

/usr/bin/python3 - <<'END'
import json, sys
from jsonschema import Draft202012Validator as Validator
schema = json.load(open("schema.json"))
Validator.check_schema(schema)
validator = Validator(schema)
for name, valid in ("good", True), ("bad", False):
    lines = open(name, encoding="utf-8").readlines()
    assert len(lines) > 10
    for line in lines:
        if validator.is_valid(json.loads(line)) != valid:
            sys.exit(f"not {name}: {line}")
END

while read -r line; do
    printf 'game a basic guild,ecaz\n%s\n' "$line" >one.dune
    expect_exit 2 dunelog export one.dune
done <bad
