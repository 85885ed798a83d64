package main

import (
	"errors"

	"ferroclass/engine"
)

type explainRequest struct {
	nodeRequest
	Path        string `json:"path"`
	ShowSecrets bool   `json:"show_secrets"`
}

type checkRequest struct {
	source
	Schemas     []string `json:"schemas"`
	Notes       bool     `json:"notes"`
	ShowSecrets bool     `json:"show_secrets"`
}

type getRequest struct {
	nodeRequest
	Path         string   `json:"path"`
	Classes      []string `json:"classes"`
	Applications []string `json:"applications"`
}

type graphRequest struct {
	source
	Node *string `json:"node"`
}

func (r *explainRequest) inventory() (*engine.Inventory, error) {
	return r.inventoryShowing(r.ShowSecrets)
}
func (r *checkRequest) inventory() (*engine.Inventory, error) {
	return r.inventoryShowing(r.ShowSecrets)
}

// inventoryShowing keeps secrets out of the error too: to open a one-file inventory is to parse it.
func (s *source) inventoryShowing(showSecrets bool) (*engine.Inventory, error) {
	inventory, err := s.inventory()
	if fault, ok := errors.AsType[*engine.Error](err); ok && !showSecrets {
		return nil, fault.Redacted()
	}
	return inventory, err
}

func init() {
	ofInventory("explain", func(inventory *engine.Inventory, r *explainRequest) (any, error) {
		return dataOf(inventory.Explain(r.Node, r.Path, engine.ExplainOptions{ShowSecrets: r.ShowSecrets}))
	})
	ofInventory("check", func(inventory *engine.Inventory, r *checkRequest) (any, error) {
		return dataOf(inventory.Check(engine.CheckOptions{Schemas: r.Schemas, Notes: r.Notes, ShowSecrets: r.ShowSecrets}))
	})
	ofInventory("get", func(inventory *engine.Inventory, r *getRequest) (any, error) {
		return inventory.Get(r.Node, r.Path, engine.GetOptions{Classes: r.Classes, Applications: r.Applications})
	})
	ofInventory("graph", func(inventory *engine.Inventory, r *graphRequest) (any, error) {
		if r.Node == nil {
			return dataOf(inventory.Graph())
		}
		return dataOf(inventory.NodeGraph(*r.Node, ""))
	})
}

func dataOf(answer interface{ Data() *engine.Data }, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	return answer.Data(), nil
}
