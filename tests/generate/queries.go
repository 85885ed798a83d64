package generate

func (g generator) exports() []string {
	host := []string{
		g.mark() + "name: '${_reclass_:name:full}'",
		g.mark() + "tags: " + g.oneOf("[a]", "[b, '${role}']", "[]"),
		g.mark() + "weight: " + g.oneOf("1", "2", "null", "'${rack}'"),
	}
	entries := []string{
		"role: '${role}'",
		g.mark() + "rack: " + g.oneOf("'${rack}'", "'${rack}'", "1"),
		g.oneOf("", "", "~") + "host: " + flowMap(g.shuffled(host)[:1+g.random.IntN(3)]),
	}
	return g.shuffled(entries)[:g.random.IntN(4)]
}

func (g generator) queries() []string {
	entries := []string{
		g.oneOf("", "~") + "names: " + g.oneOf(quoted(g.listQuery()), quoted(g.listQuery()), "[extra]"),
		g.oneOf("", "~") + "roles: " + quoted(g.mapQuery("role")),
		"~hosts: " + quoted(g.mapQuery(g.oneOf("host", "host:name", "host:tags", "rack"))),
		"groups: " + flowList([]string{quoted(g.listQuery())}),
	}
	if g.Extensions {
		entries = append(entries, "motd: "+quoted("beside "+g.listQuery()), "~site: {peers: "+quoted(g.mapQuery("host"))+"}")
	}
	return g.shuffled(entries)[:g.random.IntN(3)]
}

func (g generator) listQuery() string {
	return "$[ " + g.queryOptions() + "if " + g.tests() + " ]"
}

func (g generator) mapQuery(path string) string {
	return "$[ " + g.queryOptions() + "exports:" + path + g.oneOf("", " if "+g.tests()) + " ]"
}

func (g generator) queryOptions() string {
	return g.oneOf("", "", "+AllEnvs ", "+IgnoreErrors ")
}

func (g generator) tests() string {
	tests := g.test()
	for g.chance(35) {
		tests += g.oneOf(" and ", " or ") + g.test()
	}
	return tests
}

func (g generator) test() string {
	operator := g.oneOf(" == ", " == ", " != ")
	return g.oneOf(
		"exports:role"+operator+g.oneOf("web", "db", "self:role"),
		"exports:rack"+operator+g.oneOf("1", "2", "true", "self:rack"),
		g.oneOf("1", "2.0", "self:rack")+operator+"exports:host:weight",
	)
}
