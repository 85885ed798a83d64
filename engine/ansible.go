package engine

import (
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/value"
)

var hostMetadataKeys = value.TextKeys("node", "name", "uri", "environment", "timestamp", "classes", "applications")

// HostVars returns the node's variables for Ansible, as --host prints them.
func (n *Node) HostVars() *Data { return n.data(n.hostVars(timestamp())) }

func (n *Node) hostVars(now *value.Value) *value.Value {
	return n.parametersWith(value.Record(hostMetadataKeys, append(n.metadata(now), n.rendered.Classes, n.rendered.Applications)...))
}

// AnsibleList returns the groups and the variables of every host, as --list prints them.
func (inv *Inventory) AnsibleList() (*Data, error) {
	const reserved = "_meta"
	now := timestamp()
	members, warnings, err := inv.renderAll(func(n *Node) *value.Value { return n.hostVars(now) })
	if err != nil {
		return nil, err
	}
	g := hostGroups(members, inv.setup.settings.ApplicationsPostfix)
	if clash := g.byName[reserved]; clash != nil {
		node := members[clash.places[0]].Node
		return nil, asError(diag.New(diag.BadName, node.Pos(),
			"node %s is in a group named %s, which Ansible keeps for itself", node.Name, reserved))
	}
	hosts, hostsKey := g.lists(), value.TextKeys("hosts")
	list := value.NewMapBuilder(len(hosts.Items()) + 1)
	for i, name := range hosts.Keys().List() {
		list.Put(name, value.Record(hostsKey, hosts.Items()[i]))
	}
	list.Set(reserved, value.Record(value.TextKeys("hostvars"), viewsByName(members)))
	return &Data{list.Map(diag.Pos{}), warnings}, nil
}

func hostGroups(members []member, postfix string) *groups {
	g := newGroups(members)
	for place, m := range members {
		g.addAll(m.Classes, "", place)
	}
	for place, m := range members {
		for _, name := range m.Resolved {
			g.add(name, place)
		}
	}
	for place, m := range members {
		g.addAll(m.Applications, postfix, place)
	}
	// Ansible drops a host that is in no group.
	for place, m := range members {
		if len(m.Classes.Items())+len(m.Applications.Items()) == 0 {
			g.add("ungrouped", place)
		}
	}
	return g
}
