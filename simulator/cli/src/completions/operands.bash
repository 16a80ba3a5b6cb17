
# Adds files to what _slicescope offers. Where it offers nothing, bash offers files by itself.
_slicescope_operands() {
    _slicescope "$@"
    [[ $2 == -* ]] && return 0
    case $3 in
        FLAGS_WITH_NAMES) return 0 ;;
        FLAGS_WITH_OTHER_VALUES) COMPREPLY=(); return 0 ;;
    esac
    local IFS=$' \t\n' name
    local before=" ${COMP_WORDS[*]:1:COMP_CWORD-1} "
    case ${before# --json} in
        " run "* | " trace "* | " diff "* | " ct "* | " gdb "*)
            COMPREPLY=($(compgen -W "PROGRAMS" -- "$2"))
            ((${#COMPREPLY[@]})) || return 0
            while IFS= read -r name; do
                printf -v name %q "$name"
                COMPREPLY+=("$name")
            done < <(compgen -f -- "$2")
            ;;
        " encrypt "* | " decrypt "*)
            for name in CIPHERS; do
                [[ $before == *" $name "* ]] && COMPREPLY=()
            done
            ;;
        " asm "*) COMPREPLY=() ;;
    esac
    return 0
}

complete -F _slicescope_operands -o bashdefault -o default slicescope
