#!/usr/bin/env bash
# Chromium loads each kind of report at a phone's width and a desk's. A page around them looks at
# what the browser made of each, since a report itself runs no script.
source "$(dirname "$0")/../support/shell.sh"

need chromium

corpus=$DUNELOG_ROOT/corpus
title='</title><script>document.title=1</script><img src=x> & "so"'
{
    printf 'game "<i>id</i>" advanced %s title="%s"\n' \
        atreides,bene_gesserit,emperor,fremen,harkonnen,guild,ixians,tleilaxu,choam,richese,ecaz,moritani \
        "${title//\"/\\\"}"
    printf 'note "</code><img src=x>\\u001b[31m\\u202e %0300d"\n' 0
    echo 'forces setup / fremen southern_hemisphere tanks 17 / atreides caladan tanks 20'
    echo 'phase 1 revival'
    echo 'revival fremen 9 text="<script>1</script>"'
    echo 'phase 1 shipment'
    echo 'shipment harkonnen / giedi_prime caladan 6'
    echo 'phase 30 collection'
} >twelve.dune
dunelog report twelve.dune -o twelve.html
dunelog report "$corpus/disputed/treachery-471.jsonl" --rules publisher -o game.html
dunelog report "$corpus/disputed/treachery-471.jsonl" --to publisher -o change.html
dunelog report "$corpus/agreed" --to standard -o changes.html
dunelog report "$corpus/disputed" twelve.dune -o archive.html

cat >around.html <<'HTML'
<!DOCTYPE html>
<meta charset="utf-8">
<body>
<script>
for (const name of ["twelve", "game", "change", "changes", "archive"]) {
  for (const width of [360, 1100]) {
    const frame = document.createElement("iframe");
    frame.width = width;
    frame.src = name + ".html";
    frame.onload = () => {
      const page = frame.contentDocument;
      const all = selector => [...page.querySelectorAll(selector)];
      const checks = {
        overflows: page.documentElement.scrollWidth > page.documentElement.clientWidth,
        unstyled: frame.contentWindow.getComputedStyle(page.body).marginLeft != "0px",
        "verdict is not first": page.querySelector("section").id != "verdict",
        "has markup from a log": all("script, img, link, i:not([class]), [src]").length > 0,
        "has a control code": /[\u001b\u202e]/.test(page.body.textContent),
        "has a dead link": all("a").some(a => !page.getElementById(a.getAttribute("href").slice(1))),
        "has an empty timeline": all(".world > div > svg").some(svg =>
          ![...svg.querySelectorAll("g > rect")].some(bar => bar.getBoundingClientRect().width > 1)),
      };
      const faults = Object.keys(checks).filter(key => checks[key]).join(", ") || "good";
      document.body.append(`\n${name} ${width}: ${faults}; ${all(".world").length} worlds; ` +
                           `${page.querySelector("h1").textContent.length}\n`);
    };
    document.body.append(frame);
  }
}
</script>
HTML

flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --allow-file-access-from-files
    "--user-data-dir=$PWD/profile")
[[ $EUID != 0 ]] || flags+=(--no-sandbox)
timeout 240 chromium "${flags[@]}" --dump-dom "file://$PWD/around.html" >seen 2>err || fail "$(tail err)"
grep -E '^[a-z]+ [0-9]+: ' seen >results || fail "$(tail seen err)"
[[ $(grep -c ': good;' results) == 10 ]] || fail "$(cat results)"
expect_in results "twelve 360: good; 13 worlds; ${#title}"
expect_in results "game 1100: good; 7 worlds;"
