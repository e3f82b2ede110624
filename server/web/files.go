package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
)

// The bundle is built from page/src and committed, so that building the server needs no Node.
//
//go:generate npm --prefix page ci --ignore-scripts
//go:generate npm --prefix page run build
//go:embed static
var static embed.FS

// policy allows the page its own files and socket, and nothing else: no inline script, and no string as markup.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

type file struct {
	kind          string
	plain, zipped []byte
	version       string
}

func newFile(kind string, plain []byte) file {
	var zipped bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(&zipped, gzip.BestCompression) // a valid level, and writes to memory
	_, _ = zipper.Write(plain)
	_ = zipper.Close()
	return file{kind + "; charset=utf-8", plain, zipped.Bytes(), fmt.Sprintf("%.6x", sha256.Sum256(plain))}
}

// files returns the files by path. The page names each of the others with its version, so that they can be cached for good.
var files = sync.OnceValue(func() map[string]file {
	page, _ := static.ReadFile("static/index.html") // these are embedded
	files := map[string]file{}
	for name, kind := range map[string]string{"app.js": "text/javascript", "app.css": "text/css", "icon.svg": "image/svg+xml"} {
		content, _ := static.ReadFile("static/" + name)
		f := newFile(kind, content)
		files["/"+f.version+"-"+name] = f
		page = bytes.ReplaceAll(page, []byte(name), []byte(f.version+"-"+name))
	}
	files["/"] = newFile("text/html", page)
	return files
})

func serveFile(w http.ResponseWriter, r *http.Request, secure bool) {
	f, found := files()[r.URL.Path]
	if !found {
		http.NotFound(w, r)
		return
	}
	header, tag := w.Header(), `W/"`+f.version+`"`
	for name, value := range map[string]string{
		"Content-Type": f.kind, "ETag": tag, "Vary": "Accept-Encoding", "Cache-Control": "public, max-age=31536000, immutable",
		"Content-Security-Policy": policy, "Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff",
	} {
		header.Set(name, value)
	}
	if r.URL.Path == "/" {
		header.Set("Cache-Control", "private, no-cache")
		keepToken(w, r, secure)
	}
	if r.Header.Get("If-None-Match") == tag {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	content := f.plain
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		content = f.zipped
		header.Set("Content-Encoding", "gzip")
	}
	header.Set("Content-Length", strconv.Itoa(len(content)))
	_, _ = w.Write(content) // fails only if the client has gone
}
