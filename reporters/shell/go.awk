# Turns the events of `go test -json` back into text, and lists their packages in the file `packages`.

function field(name) {
  if (!match($0, "\"" name "\":\"([^\"\\\\]|\\\\.)*\"")) return ""
  return substr($0, RSTART + length(name) + 4, RLENGTH - length(name) - 5)
}

function unescaped(text,    done, code) {
  done = ""
  while (match(text, /\\(u....|.)/)) {
    code = substr(text, RSTART + 1, RLENGTH - 1)
    done = done substr(text, 1, RSTART - 1) (code in escapes ? escapes[code] : code)
    text = substr(text, RSTART + RLENGTH)
  }
  return done text
}

# Without -v, a test's output is shown only if it does not pass, and below its result.
# It is kept in pieces, since adding to a string copies all of it.
function hold(key, text) {
  piece[key, ++held[key]] = text
}

function release(key,    at) {
  printf "%s", result[key]
  for (at = 1; at <= held[key]; at++) printf "%s", piece[key, at]
  forget(key)
}

function moveTo(parent, key,    at) {
  hold(parent, "    " result[key])
  for (at = 1; at <= held[key]; at++) hold(parent, piece[key, at])
  forget(key)
}

function forget(key,    at) {
  for (at = 1; at <= held[key]; at++) delete piece[key, at]
  delete result[key]
  delete held[key]
}

BEGIN {
  escapes["n"] = "\n"; escapes["t"] = "\t"; escapes["r"] = "\r"; escapes["b"] = "\b"; escapes["f"] = "\f"
  for (code = 1; code < 128; code++) escapes[sprintf("u%04x", code)] = sprintf("%c", code)
  escapes["ufffd"] = "\357\277\275"; escapes["u2028"] = "\342\200\250"; escapes["u2029"] = "\342\200\251"
}

{
  package = field("Package")
  if (package != "" && !(package in seen)) { seen[package]; print package > packages }
}

style == "json" || !/^\{"/ { print; next }

{
  action = field("Action"); test = field("Test"); text = unescaped(field("Output"))
  top = test; sub(/\/.*/, "", top)
  key = package SUBSEP test; parent = package SUBSEP top
  if (style == "verbose") printf "%s", text
  else if (test == "") {
    if (text ~ /^FAIL\t/) for (key in held) if (index(key, package SUBSEP) == 1) release(key)
    if (text != "PASS\n") printf "%s", text
  }
  else if (text ~ /^ *--- FAIL: /) result[key] = text
  else if (action == "output") { if (text !~ /^=== /) hold(key, text) }
  else if (action == "fail" && test == top) release(key)
  else if (action == "fail") moveTo(parent, key)
  else if (action == "pass" || action == "skip") forget(key)
  if (test == "") fflush()
}

END { for (key in held) release(key) }
