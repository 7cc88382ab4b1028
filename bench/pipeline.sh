#!/bin/sh
# What a user would write in place of healgate. Usage: pipeline.sh CODER REPO FOLDER BRANCH TASK
# The environment names CHECK, IS_RED, SETUP, MODELS_URL, STEPS_FILE and the programs CODEX and PI.
set -eu
coder=$1 repo=$2 folder=$3 branch=$4 task=${5:-Mend the check.}

git clone --quiet --shared --template= "$repo" "$folder/clone"
cd "$folder/clone"
eval "$SETUP"
prompt=$task
if $IS_RED; then
  if failing=$(eval "$CHECK" 2>&1); then
    echo 'The check is green already.' >&2
    exit 1
  fi
  prompt="$task
\`$CHECK\` fails:
$failing"
fi
case $coder in
  floor) while IFS= read -r step; do sh -c "$step"; done <"$STEPS_FILE" ;;
  codex) "$CODEX" exec --strict-config --ephemeral --ignore-rules --sandbox workspace-write "$prompt" ;;
  codex-unconfined) "$CODEX" exec --strict-config --ephemeral --ignore-rules --sandbox danger-full-access "$prompt" ;;
  pi)
    NODE_COMPILE_CACHE=$HOME/compiled "$PI" -p --offline --no-session --no-extensions --no-skills \
      --no-prompt-templates --no-themes --no-context-files --model scripted/coder "$prompt"
    ;;
esac >"$folder/coder.log" </dev/null

eval "$CHECK"
git add --all
diff=$(git diff --cached | sed 's/[\\"]/\\&/g; s/\t/\\t/g; s/$/\\n/' | tr -d '\n')
for seat in 1 2 3; do
  curl --silent --fail --output "$folder/review-$seat" --header 'content-type: application/json' \
    --data-binary "{\"model\":\"reviewer-$seat\",\"messages\":[{\"role\":\"user\",\"content\":\"PASS or FAIL? $task\\n$diff\"}]}" \
    "$MODELS_URL/v1/chat/completions" &
done
wait
[ "$(grep -l 'verdict[\\":]*PASS' "$folder"/review-* | wc -l)" -ge 2 ]

git -c user.name=bench -c user.email=bench@example.invalid -c maintenance.auto=false commit --quiet --message "$task"
git push --quiet origin "HEAD:refs/heads/$branch"
