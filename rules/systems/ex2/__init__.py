"""Exalted 2e mass combat, with house rules for War-based Attacks, Officers, Might and Health."""

from rules.systems.ex2.system import Ex2System

SYSTEM = Ex2System()
