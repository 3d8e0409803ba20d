#!/bin/sh
# Prints what Codex prints, at no cost. The task has a line `do VERB ANSWER_OR_COUNT [FILE]`.
case "$1" in
  --version) exec echo "codex-cli 999.0.0" ;;
  # The probe of loopback expects this word, and the others only success.
  sandbox) exec echo own ;;
esac
while read -r line || [ -n "$line" ]; do
  case "$line" in "do "*) order=$line ;; esac
done
set -- $order
answer="It is a sample."

echo '{"type":"thread.started","thread_id":"00000000-0000-7000-8000-000000000000"}'
echo '{"type":"turn.started"}'
# With neither a session file nor a command that succeeded, each run would start the sandbox again to test it.
echo '{"type":"item.completed","item":{"id":"first","type":"command_execution","command":"true","aggregated_output":"","status":"completed","exit_code":0}}'
case "$2" in
  say) answer=$3 ;;
  # FILE is a named pipe, so this waits until it has a writer.
  meet) answer=$3; : < "$4" ;;
  flood) count=$3; while [ $((count -= 1)) -ge 0 ]; do cat "$4"; done ;;
  hang) setsid sleep 600 & sleep 600 & echo '{"type":"item.completed","item":{"type":"agent_message","text":"Waiting."}}'; wait ;;
esac
echo '{"type":"item.completed","item":{"id":"last","type":"agent_message","text":"'"$answer"'"}}'
echo '{"type":"turn.completed","usage":{"input_tokens":140,"cached_input_tokens":40,"output_tokens":20}}'
