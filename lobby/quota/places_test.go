package quota

import (
	"context"
	"testing"
	"testing/synctest"
)

func TestPlacesAreForgottenOnceNobodyHoldsOrAwaitsThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		places := NewPlaces[string](1)
		release, _ := places.Take(t.Context(), "a")
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			if _, err := places.Take(ctx, "a"); err == nil {
				t.Error("a second place was given")
			}
		}()
		synctest.Wait()
		cancel()
		synctest.Wait()
		if release(); len(places.keys) != 0 {
			t.Errorf("left over: %v", places.keys)
		}
	})
}
