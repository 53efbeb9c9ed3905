"""`make live`: the recall scenarios, answered by a small open model on this machine. No part of the wheel."""
