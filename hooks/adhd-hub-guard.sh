#!/bin/sh
# Written by `adhd-hub setup`, which undoes any edit. Its argument is the name of the hook event.
# When adhd-hub is missing or crashes, this reads the rest of its input and passes, so the agent is never held up.
adapter=@ADAPTER@
case $0 in */*/*/*) project=${0%/*/*/*} ;; *) project=. ;; esac
case ${1-} in
  [Ss]essionStart) answer=$(cat >/dev/null && exec adhd-hub brief --adapter "$adapter" "$project") ;;
  *) answer=$(exec adhd-hub guard hook --adapter "$adapter" "$project") ;;
esac 2>/dev/null || {
  cat >/dev/null
  case ${1-} in
    preToolUse) answer='{"permission":"allow"}' ;;
    PreCompact) answer= ;;
    *) answer='{}' ;;
  esac
}
printf %s "$answer"
exit 0
