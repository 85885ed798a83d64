package parallel

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestUntilEndsAtTheFailureTooMany(t *testing.T) {
	for tolerated, want := range []int{300, 600, 900, 1000} {
		ran := make([]bool, 1000)
		end := Until(len(ran), tolerated, func(job Job) bool {
			ran[job.Index] = !job.IsAbandoned()
			return job.Index > 0 && job.Index%300 == 0
		})
		assert.Equal(t, want, end)
		assert.False(t, slices.Contains(ran[:end], false))
	}
}
