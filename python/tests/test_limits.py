import pytest

CAPPED = """
    import resource
    import ferroclass

    resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
    loaded = ferroclass.load(inventory_base_uri=".")
    for ask in (
        lambda name: ferroclass.ext_pillar(name, inventory_base_uri="."),
        lambda name: loaded.merge_node(name).parameters,
    ):
        try:
            ask("bad")
        except ferroclass.ReclassError as error:
            print(error)
        assert ask("good")["a"] == 1
"""


def tower(level, count):
    return "parameters:\n  l0: &l0 abcdefgh\n" + "".join(
        f"  l{i + 1}: &l{i + 1} {level.replace('@', f'l{i}')}\n" for i in range(count)
    )


HOSTILE = {
    "10 million values": tower("[*@ , *@ ]", 40),
    "256 MiB": tower("${@}${@}", 60),
    "512 MiB": tower("{x: '${@}', y: '${@}'}", 60),
    "10000 steps": tower("${@}", 10_001),
    "1000 levels": "parameters: {a: " + "[" * 100_000 + "]" * 100_000 + "}",
    "8388608 bytes": "#" * (9 << 20),
}


@pytest.mark.parametrize("limit", HOSTILE)
def test_a_limit_raises_and_the_next_call_works(folder, script, limit):
    folder.write("classes/c.yml", HOSTILE[limit])
    folder.write("nodes/bad.yml", "classes: [c]\n" + HOSTILE[limit])
    folder.write("nodes/good.yml", "parameters: {a: 1}")
    assert script(CAPPED).count(f"limit of {limit}") == 2
