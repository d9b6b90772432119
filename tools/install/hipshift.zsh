#compdef hipshift
# Completion for zsh. It reads hipshift's own --help, so it knows every flag.

local program=${(Q)words[1]/#\~/$HOME} line flag summary
local -a specs rules match mbegin mend

if ((CURRENT == 2)); then
  for line in ${(f)"$($program --help)"}; do
    [[ $line =~ '^  ([a-z-]+) +(.*)' ]] && specs+=("$match[1]:$match[2]")
  done
  _describe command specs
  return
fi

shift words
((CURRENT--))
local dashes=${words[(i)--]}
if [[ $words[1] == simulate ]] && ((dashes < CURRENT)); then
  shift $dashes words
  ((CURRENT -= dashes))
  _normal
  return
fi
for line in ${(f)"$($program $words[1] --help 2>/dev/null)"}; do
  if [[ $line =~ '^  (-[-[:alnum:]]+)([= ]<[^ ]*>)? +- (.*)' ]]; then
    flag=$match[1] summary=${match[3]//\]/\\]}
    case $match[2] in
    '') specs+=("*${flag}[$summary]") ;;
    '=<value>') specs+=("*${flag}=[$summary]:value:()") ;;
    '='*) specs+=("*${flag}=[$summary]:value:_files") ;;
    *) specs+=("*${flag}+[$summary]:value:_files") ;;
    esac
  elif [[ $line =~ '^    =([^ ]+)' ]]; then
    specs[-1]="${specs[-1]%\)} $match[1])"
  fi
done

if [[ $words[1] == explain ]]; then
  rules=(${${(f)"$($program explain)"}%% *})
  specs+=(":rule:($rules)")
else
  specs+=('*:file:_files')
fi
_arguments $specs
