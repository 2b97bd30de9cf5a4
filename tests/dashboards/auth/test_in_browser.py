def test_a_copied_invitation_signs_a_browser_in_once_its_admin_agrees(
    new_page, hosted, serve, secrets
):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    site = serve(hosted(auth=True))
    page.goto(f"{site}/signin?next=/members#{secrets['admin']}")
    page.click("#sign-in")
    page.fill("[name=name]", "Zosia")
    page.click("text=Show a QR code")
    page.wait_for_load_state()
    page.click("text=Copy the link")
    page.wait_for_selector("button:text-is('Copied')")

    page.goto(page.evaluate("navigator.clipboard.readText()"))
    page.click("#sign-in")
    page.check("[name=switch]")
    assert "409" in page.faults.pop()
    with page.expect_navigation():
        page.click("#sign-in")
    assert page.inner_text(".site-account bdi") == "Zosia"
