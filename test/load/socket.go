package load

import (
	"context"
	"regexp"

	"github.com/coder/websocket"

	"tictacssh/test/rig"
)

var pageAddress = regexp.MustCompile(`msg="serving the page" address=(\S+)`)

// Socket returns the mode of a browser, for a server that was started with --web.
func (s Server) Socket() Mode {
	mode := JSON
	mode.Name, mode.Flag, mode.page = "socket", "", "http://"+pageAddress.FindStringSubmatch(s.Log())[1]+"/"
	return mode
}

// goodbye closes a WebSocket in good order. The server keeps the ending of a game for one that it loses.
type goodbye struct{ *websocket.Conn }

func (g goodbye) Close() error { return g.Conn.Close(websocket.StatusNormalClosure, "") }

// openSocket is Open for a browser with the name's own cookie, from an address of its own.
func openSocket(page, name, command string, markers ...string) (*Client, Sighting, error) {
	conn, _, err := rig.Browser{Label: name, From: NextAddress()}.Dial(page)
	if err != nil {
		return nil, Sighting{}, err
	}
	stream := websocket.NetConn(context.Background(), conn, websocket.MessageText)
	c := &Client{link: goodbye{conn}, in: stream, seen: make(chan Sighting, 1), ended: make(chan struct{})}
	c.Expect(markers...)
	go c.read(stream)
	if err := c.Type(command); err != nil {
		return c, Sighting{}, err
	}
	seen, err := c.Await()
	return c, seen, err
}
