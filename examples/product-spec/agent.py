"""An agent that writes product copy checks each claim against the specification, over MCP.

python examples/product-spec/agent.py
"""

import asyncio
import sys
import tempfile
from pathlib import Path

from mcp import Client, StdioServerParameters


async def check(client: Client, claim: str) -> None:
    findings = (await client.call_tool("check", {"text": claim})).structured_content["findings"]
    print(claim, *(f"  ✗ {finding['message']}" for finding in findings), sep="\n")


async def main(store: Path) -> None:
    command = ["-m", "continuity_ls.cli", "mcp", str(Path(__file__).parent), "--store", f"sqlite:///{store}"]
    async with Client(StdioServerParameters(command=sys.executable, args=command)) as client:
        facts = await client.call_tool("context", {"prompt": "Write an advert for the Halden Speaker."})
        print(facts.structured_content["text"])
        await check(client, "The Halden Speaker has a battery life of 20 hours.")
        await check(client, "The Halden Speaker has two ports.")
        decision = {
            "id": "turn-1",
            "prompt": "Lower the Halden Speaker's price to $79.",
            "text": "The Halden Speaker's price is now $79.",
        }
        await client.call_tool("observe", decision)
        await check(client, "The Halden Speaker's price is $89.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder, "memory.db")))
