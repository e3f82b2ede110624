package test

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"tictacssh/lobby/store"
	"tictacssh/test/rig"
)

func TestLookalikeNamesAreRefused(t *testing.T) {
	t.Parallel()
	address := rig.Serve(t).Address
	for name, lookalikes := range map[string][]string{"Bill": {"BiII", "BILL", "Bi11"}, "Oliver": {"0liver", "OIiver"}, "Tom": {"T\u0585m", "Torn", "ТОМ"}} {
		commandPrints(t, address, rig.Keyed(name), "name "+name, "You are now "+name)
		for _, lookalike := range lookalikes {
			commandRefused(t, address, rig.Keyed("other"), "name "+lookalike, "belongs to another|cannot mix")
		}
	}
	commandPrints(t, address, rig.Keyed("other"), "name ㅋㅋㅋ", "You are now ㅋㅋㅋ")
}

func TestStoredLookalikesBothKeepTheirNames(t *testing.T) {
	t.Parallel()
	address := serveFormat1(t).Address
	for _, name := range []string{"Bill", "BiII", "Oliver", "0liver"} {
		commandPrints(t, address, rig.Keyed(name), "set mark Z", "now Z")
		commandPrints(t, address, rig.Keyed(name), "set ascii on", "now on")
		commandPrints(t, address, rig.Keyed(name), "whoami", `You are `+name+`\. Your mark is Z`)
	}
	commandRefused(t, address, rig.Keyed("BiII"), "name Bill", "belongs to another")
	commandRefused(t, address, rig.Keyed("Bill"), "name BiII", "belongs to another")
	commandPrints(t, address, rig.Keyed("BiII"), "name BIII", "You are now BIII")

	bill := contest(t, address, "Bill", onLines, "new")
	bill.roomCode()
	commandRefused(t, address, administrator, "admin kick BIII", "Nobody here")

	commandPrints(t, address, administrator, "admin rename 0liver Zero", "Renamed")
	commandPrints(t, address, rig.Keyed("Oliver"), "whoami", "You are Oliver")
	commandPrints(t, address, rig.Keyed("Bill"), "forget", "erased")
	commandRefused(t, address, rig.Keyed("other"), "name Bill", "belongs to another")
}

// alterStored runs SQL on the database of a server that has stopped.
func alterStored(t *testing.T, s *rig.Server, query string) {
	t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(s.Data, store.File))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Exec(query); err != nil {
		t.Fatal(err)
	}
}

func TestStoredRoomsThatLookAlikeAreBothFound(t *testing.T) {
	t.Parallel()
	s, codes := rig.Serve(t), map[string]string{}
	for i, name := range []string{"Bill", "BiII", "T\u0585m"} {
		codes[name] = contest(t, s.Address, fmt.Sprint("Host", i), onJSON, fmt.Sprint("room old", i)).roomCode()
	}
	s.Stop()
	for name, code := range codes {
		alterStored(t, s, fmt.Sprintf(`UPDATE rooms SET state = json_set(state, '$.name', '%s') WHERE code = '%s'`, name, code))
	}
	s = rig.ServeFrom(t, s.Data)
	for name, code := range codes {
		mustPrint(t, printedBy(t, s.Address, rig.Login{}, "room "+strings.ToUpper(name)+" --json", ""), `"room":"`+code)
	}
}
