package server

import "math"

// descriptorLimit returns no limit, since Windows has none on sockets.
func descriptorLimit() int64 { return math.MaxInt32 }
