package server

import (
	"regexp"

	"tictacssh/engine"
	"tictacssh/lobby/refusal"
)

var (
	shellSyntax = regexp.MustCompile(`[;$]|&&|\|\|`)
	// A well-known program, a path, a variable, a pipe or a short flag.
	shellCommand = regexp.MustCompile(`^\s*(((ba|da|z|k|t?c|fi|pw)?sh|nu|tmux|screen|byobu|zellij|cd|exec|env|sudo|su|source)(\s|$)|\S+/|\w+=)|\||\s-[a-zA-Z]`)
)

// explainShellLine adds the likely cause to the refusal of a line that was meant for a shell. A RemoteCommand
// in ssh_config is sent without the player having typed it.
func explainShellLine(line string, refused error) error {
	code := engine.CodeOf(refused)
	if shellSyntax.MatchString(line) || code == refusal.UnknownCommand && shellCommand.MatchString(line) {
		return code.Refuse("%s This is a game, with no shell. If your ssh_config sent that line, add -o RemoteCommand=none after ssh.", refused)
	}
	return refused
}
