package protocol

import (
	"context"
	"io"
	"strings"

	"tictacssh/engine"
	"tictacssh/lobby/command"
	"tictacssh/lobby/refusal"
)

// analyse answers a program with one object, and opens a board for a person.
func (s *session) analyse(call *command.Call, analysis command.Analysis) error {
	if _, program := s.Voice.(JSON); !program && !call.Display.JSON {
		s.Analysis = analysis.Tree
		return s.openBoard()
	}
	report, err := call.Analyse(analysis.Tree)
	if err == nil {
		s.Voice.Report(asJSON(report, s.Voice))
	}
	return err
}

func (s *session) openBoard() error {
	s.browsing = true
	s.Voice.Report(command.BoardWelcome)
	return s.do(command.ParseOnBoard("/board"))
}

// recordReader gives a session's next lines to a command that reads SGF.
type recordReader struct {
	session *session
	rest    strings.Reader
}

var errRecordDropped = engine.BadMove.Refuse("The SGF record was not finished, so nothing was opened.")

// Read ends at one of the board's commands, so that a person who has pasted half a record can get out.
func (r *recordReader) Read(p []byte) (int, error) {
	for s := r.session; r.rest.Len() == 0; {
		switch line, ok, ended := s.Lines.Poll(); {
		case len(line) > MaxLine:
			return 0, refusal.TooLong.Refuse("A line of the record is longer than %d bytes. Give it as a file: analyse --sgf < game.sgf", MaxLine)
		case command.Find(command.OnBoard, strings.TrimPrefix(line, "/")) != nil && strings.HasPrefix(line, "/"):
			return 0, errRecordDropped
		case ok:
			r.rest.Reset(line + "\n")
		case ended != nil:
			return 0, ended
		default:
			if err := s.Lines.Flush(true); err != nil {
				return 0, err
			}
			select {
			case <-s.Lines.Ready():
			case <-s.ctx.Done():
				return 0, context.Cause(s.ctx)
			}
		}
	}
	return r.rest.Read(p)
}

func (s *session) record() io.ReadCloser { return io.NopCloser(&recordReader{session: s}) }
