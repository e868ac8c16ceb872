import os
import subprocess
import sys
from pathlib import Path

from mcp import Client, StdioServerParameters

from tests.api.conftest import COMMAND

ROOT = Path(__file__).parents[2]


async def test_an_agent_is_held_to_what_it_established(project):
    program, *arguments = *COMMAND, "mcp", str(project)
    async with Client(StdioServerParameters(command=program, args=arguments, env=dict(os.environ))) as client:
        tools = {tool.name for tool in (await client.list_tools()).tools}
        assert tools == {"health", "check", "repair", "context", "observe", "canon", "explain"}
        await client.call_tool("observe", {"id": "turn-1", "text": "Ilse has blond hair."})
        checked = await client.call_tool("check", {"text": "Ilse has black hair."})
        (found,) = checked.structured_content["findings"]
        assert found["message"] == "Ilse's hair colour is black here, but blond in clip turn-1."
        refused = await client.call_tool("explain", {"about": "Orin"})
        assert refused.is_error
        assert "the nearest is “Oren”" in refused.content[0].text


def test_the_example_of_a_product_specification():
    command = [sys.executable, "-X", "utf8", ROOT / "examples/product-spec/agent.py"]
    printed = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=ROOT, check=True).stdout
    assert [line for line in printed.splitlines() if "✗" in line] == [
        "  ✗ This says “20 hours”, but it seems to be “12 hours” in the bible.",
        "  ✗ Halden Speaker's price is $89 here, but $79 in clip turn-1.",
    ]
