package value

// Rewritten returns v with each key and each scalar passed through a function;
// key may be nil. If only has flags, what has none of them stays as it is.
func (v *Value) Rewritten(only Flags, key func(*Key) *Key, scalar func(*Value) *Value) *Value {
	switch {
	case only != 0 && !v.Is(only):
		return v
	case !v.kind.IsContainer():
		return scalar(v)
	}
	items := make([]*Value, len(v.Items()))
	for i, item := range v.Items() {
		items[i] = item.Rewritten(only, key, scalar)
	}
	if v.kind == List || key == nil {
		return v.WithItems(items)
	}
	members := NewMapBuilder(len(items))
	for i, each := range v.Keys().List() {
		members.Put(key(each), items[i])
	}
	return members.Map(v.pos)
}
