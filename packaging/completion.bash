# shellcheck shell=bash
# Commands and options are taken from the program's own help. Where there are none, bash completes file names.
_opscope() {
  local program=$1 word=$2 previous=$3 choices=
  case $previous in
    --view) choices=$("$program" export --help | sed -n 's/^  --view .*One of //p' | tr -d ',.') ;;
    --by) choices="name category class type kernel scope shape source operator annotation module pass operator-shape layer" ;;
    --format) choices="chrome-json xspace iree ruy-trace ruy-profile nd4j xrt nsys rocpd perfetto litert torch-memory digest" ;;
    --size) choices="wide column page slide" ;;
    --steps-from) choices="auto markers annotations repetition none op:" ;;
    --theme) choices="light dark" ;;
    *)
      if ((COMP_CWORD == 1)); then
        choices="--help --version --samples --view --range --step --filter --watch $("$program" --help | sed -n 's/^  \([a-z]*\)  .*/\1/p')"
      elif [[ $word == -* ]]; then
        choices=$("$program" "${COMP_WORDS[1]}" --help | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
  if ((COMP_CWORD == 1 && ${#COMPREPLY[@]} > 0)); then
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
  fi
}
complete -o default -o filenames -F _opscope opscope
