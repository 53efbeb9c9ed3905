"""The harness that runs the real omp and dsh against a scripted model. See docs/black-box.md."""

from .chat import Chunk, Message, Model, MoreArguments, Request, Text, Thinking, ToolCall, call, in_turn
from .dsh import Dsh, ToolResult, TurnFailed, final_answer, tool_results
from .launch import AgentError, Launch, Run
from .live import LiveModel
from .omp import Omp
from .plugin import Plugin
from .sandbox import Sandbox

__all__ = [
    "AgentError",
    "Chunk",
    "Dsh",
    "Launch",
    "LiveModel",
    "Message",
    "Model",
    "MoreArguments",
    "Omp",
    "Plugin",
    "Request",
    "Run",
    "Sandbox",
    "Text",
    "Thinking",
    "ToolCall",
    "ToolResult",
    "TurnFailed",
    "call",
    "final_answer",
    "in_turn",
    "tool_results",
]
