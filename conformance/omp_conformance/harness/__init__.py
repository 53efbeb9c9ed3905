"""The harness that runs the real omp and dsh against a scripted model. See docs/harness.md."""

from .chat import ChatRequest, Chunk, Message, Model, MoreArguments, Text, Thinking, ToolCall, call, in_turn
from .dsh import Dsh, NotLoaded, ToolResult, TurnFailed, final_answer, tool_results
from .launch import AgentError, Hung, Launch, Run
from .live_model import LiveModel
from .omp import Omp
from .plugin import Plugin
from .sandbox import Sandbox

__all__ = [
    "AgentError",
    "ChatRequest",
    "Chunk",
    "Dsh",
    "Hung",
    "Launch",
    "LiveModel",
    "Message",
    "Model",
    "MoreArguments",
    "NotLoaded",
    "Omp",
    "Plugin",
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
