package keys

import (
	"errors"
	"fmt"
	"strings"
)

// NoTouchRequired is OpenSSH's name for letting a security key sign without being touched.
const NoTouchRequired = "no-touch-required"

// checkOptions refuses a line that would grant more here than its author meant it to.
func checkOptions(options []string) error {
	terminalDeniedBy := "" // as in OpenSSH, the last word on terminals counts
	for _, option := range options {
		switch name, _, _ := strings.Cut(strings.ToLower(option), "="); name {
		case "agent-forwarding", "no-agent-forwarding", "port-forwarding", "no-port-forwarding",
			"x11-forwarding", "no-x11-forwarding", "user-rc", "no-user-rc",
			"permitopen", "permitlisten", "tunnel":
			// The server offers none of these to anyone.
		case NoTouchRequired:
			// See List.WaivesTouch.
		case "pty":
			terminalDeniedBy = ""
		case "no-pty", "restrict":
			terminalDeniedBy = name
		case "cert-authority", "command", "environment", "expiry-time", "from", "principals", "verify-required":
			return unenforced(name)
		default:
			return errors.New("unknown text before the key type")
		}
	}
	if terminalDeniedBy != "" {
		return unenforced(terminalDeniedBy)
	}
	return nil
}

func unenforced(option string) error {
	return fmt.Errorf("the option %s is not enforced by this server", option)
}
