import json

import pytest

PLAYBOOK = """
- hosts: nginx_hosts
  connection: local
  gather_facts: false
  tasks:
    - ansible.builtin.copy:
        content: "{{ host.fqdn }}"
        dest: "{{ playbook_dir }}/{{ inventory_hostname }}.txt"
"""


@pytest.fixture
def ansible(example, installed, tools, tmp_path, run):
    """Run an Ansible command with a link to ferroclass-ansible in the example as its inventory."""
    (example / "hosts").symlink_to(installed / "bin/ferroclass-ansible")
    environment = {
        "HOME": str(tmp_path),
        "LC_ALL": "C.UTF-8",
        "ANSIBLE_REMOTE_TEMP": str(tmp_path / "remote"),
        "ANSIBLE_PYTHON_INTERPRETER": str(tools / "python"),
        "ANSIBLE_INVENTORY_UNPARSED_FAILED": "true",
    }
    return lambda name, *arguments, **options: run(
        tools / name, "-i", example / "hosts", *arguments, env=environment, cwd=tmp_path, **options
    )


def test_inventory(ansible, example):
    (example / "nodes/lonely.yml").write_text("parameters: {a: 1}")
    done = ansible("ansible-inventory", "--list")
    listed = json.loads(done.stdout)
    assert listed["role.web"]["hosts"] == ["web01", "web02", "web03"]
    assert listed["ungrouped"]["hosts"] == ["lonely"]
    assert listed["_meta"]["hostvars"]["db01"]["postgresql"]["port"] == 5432
    assert "ERROR" not in done.stderr
    assert "DEPRECATION" not in done.stderr


def test_playbook(ansible, tmp_path):
    (tmp_path / "site.yml").write_text(PLAYBOOK)
    ansible("ansible-playbook", "site.yml")
    assert sorted(file.name for file in tmp_path.glob("*.txt")) == ["web01.txt", "web02.txt", "web03.txt"]
    assert (tmp_path / "web01.txt").read_text() == "web01.fra.example.com"


def test_a_broken_class_is_reported(ansible, example):
    (example / "classes/role/db.yml").write_text("classes: [absent]")
    done = ansible("ansible-inventory", "--list", check=False)
    assert done.returncode != 0
    assert "classes/role/db.yml:1" in done.stderr
